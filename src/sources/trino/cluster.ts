import { userInfo } from "node:os";
import { CutlineError } from "../../data/error.js";

/** Where a cluster is, and who we are to it. */
export interface Cluster {
  /** Without a user, a query or a last slash, so that it can be shown. */
  url: string;
  headers: Headers;
  /** Removes the credentials from text that someone else wrote. */
  redact(text: string): string;
}

/** No message here repeats the address, since a mistaken one may hold a password. */
export function clusterAt(address: string, environment: NodeJS.ProcessEnv): Cluster {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw refusal("--trino must be the cluster's address, as in https://trino.example.com:8443.");
  }
  if (url.username || url.password || url.search || url.hash) {
    throw refusal(
      "--trino takes the address alone. Give the user in the environment variable TRINO_USER, " +
        "and a password in TRINO_PASSWORD or a token in TRINO_TOKEN.",
    );
  }
  const { TRINO_PASSWORD: password } = environment;
  const token = environment.TRINO_TOKEN?.trim();
  if (password && token) throw refusal("TRINO_PASSWORD and TRINO_TOKEN are both set. Keep one of them.");
  if ((password || token) && url.protocol !== "https:") {
    throw refusal(
      `${password ? "TRINO_PASSWORD" : "TRINO_TOKEN"} is set, and it is sent only over HTTPS. ` +
        "Give --trino an https:// address, or unset the variable.",
    );
  }

  // A token names its own user, and another name beside it would ask to act as somebody else.
  const user = environment.TRINO_USER || (token ? "" : localUser());
  if (!/^[ -~]*$/.test(user + (token ?? ""))) {
    throw refusal(
      "The user's name or the token has characters that HTTP cannot carry. Check TRINO_USER and TRINO_TOKEN.",
    );
  }
  const basic = password && Buffer.from(`${user}:${password}`).toString("base64");
  const headers = new Headers({ "X-Trino-Source": "cutline" });
  if (user) headers.set("X-Trino-User", user);
  if (basic || token) headers.set("Authorization", basic ? `Basic ${basic}` : `Bearer ${token}`);
  const secrets = [basic, password, token].filter((secret): secret is string => !!secret);
  return {
    url: url.origin + url.pathname.replace(/\/+$/, ""),
    headers,
    redact: (text) => secrets.reduce((shown, secret) => shown.replaceAll(secret, "***"), text),
  };
}

const refusal = (message: string) => new CutlineError("bad-option", message);

/** A container's user may have no name. */
function localUser(): string {
  try {
    return userInfo().username;
  } catch {
    return "cutline";
  }
}
