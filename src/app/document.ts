import { THEMES } from "../report/charts/palette.js";

export const PAGE_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; frame-src 'self'; " +
  "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

export const documentOf = (token: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>cutline</title>
<link rel="icon" href="data:,">
<style>${THEMES}</style>
<link rel="stylesheet" href="/app-page.css?token=${token}">
<div id="app"></div>
<noscript>cutline needs JavaScript.</noscript>
<script src="/app-page.js?token=${token}"></script>
</html>
`;
