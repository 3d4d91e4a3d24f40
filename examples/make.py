"""Writes the derived examples. Run from the project's root, with pandas and scikit-learn."""
import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

random = np.random.default_rng(1)

scored = pd.read_csv("examples/churn-scored.csv", dtype=str)
scored[scored.Partition == "2_Testing"].drop(columns=["churn", "Partition"]).to_csv("examples/churn-new.csv", index=False)

export = scored.head(2000)[["customer", "contract", "churn", "Partition"]].copy()
for prefix, model in (("L", "logistic"), ("R", "tree")):
    probability = scored.head(2000)[model].astype(float)
    export[f"${prefix}-churn"] = np.where(probability >= 0.5, "Yes", "No")
    export["$LP-churn" if prefix == "L" else "$RC-churn"] = np.maximum(probability, 1 - probability).round(6)
export.to_csv("examples/modeler-export.csv", index=False)

loans = pd.read_csv("examples/credit.csv")
sample = random.choice(["train", "test"], len(loans), p=[0.6, 0.4])
applications = pd.DataFrame({"application": [f"{i:05}" for i in range(1, len(loans) + 1)], "status": loans.Status, "sample": sample})
for name, columns in (("points", loans.columns[1:]), ("old_points", ["Seniority", "Job", "Records", "Amount"])):
    inputs = pd.get_dummies(loans[columns])
    inputs = StandardScaler().fit_transform(inputs.fillna(inputs.median()))
    model = LogisticRegression().fit(inputs[sample == "train"], loans.Status[sample == "train"] == "good")
    # 600 points at odds of 20 to 1, and 40 more for each doubling of the odds.
    applications[name] = (600 + 40 * (model.decision_function(inputs) - np.log(20)) / np.log(2)).round().astype(int)
applications.to_csv("examples/credit-scored.csv", index=False)

ill = random.random(1600) < 0.25
pd.DataFrame({
    "result": np.where(ill, "disease", "healthy"),
    "marker": np.exp(random.normal(1 + 1.25 * ill, 0.55)).round(1),
    "sample": random.choice(["train", "test"], len(ill)),
}).to_csv("examples/screening.csv", index=False)
