/** A statement's rows, fetched without any of the code under test. */
export async function runSql(url, sql) {
  const headers = { "X-Trino-User": "test" };
  const rows = [];
  let response = await fetch(`${url}/v1/statement`, { method: "POST", body: sql, headers });
  for (;;) {
    if (!response.ok) throw new Error(`HTTP ${response.status}: ${await response.text()}`);
    const { error, data, nextUri } = await response.json();
    if (error) throw new Error(error.message);
    for (const row of data ?? []) rows.push(row);
    if (!nextUri) return rows;
    response = await fetch(nextUri, { headers });
  }
}
