import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";

export const LOOPBACK = "127.0.0.1";

const HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
};

function isSame(given: string, token: string): boolean {
  const [first, second] = [Buffer.from(given), Buffer.from(token)];
  return first.length === second.length && timingSafeEqual(first, second);
}

/**
 * The token keeps out other users of this computer; Host, a site that points its own name here; and Origin, any other
 * page. The token is no cookie, since a browser would send that to every port.
 */
export const guard =
  (token: string): MiddlewareHandler<{ Bindings: HttpBindings }> =>
  async (c, next) => {
    for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
    const { headers, socket } = c.env.incoming;
    const own = [LOOPBACK, "localhost"]
      .map((name) => new URL(`http://${name}:${socket.localPort}`))
      .find(({ host }) => host === headers.host);
    if (!own || (headers.origin ?? own.origin) !== own.origin) return c.text("cutline answers only its own page.", 403);
    if (isSame(c.req.query("token") ?? "", token)) return next();
    return c.text("This address is incomplete or out of date. Open the whole address that cutline app printed.", 403);
  };
