// Serves the built site to this machine alone: at $PORT, or else the first free port from 8000.
import { context } from "esbuild";
import { siteFolder } from "./paths";

const wanted = process.env.PORT ? Number(process.env.PORT) : undefined;
const server = await context({});
const { port } = await server.serve({ servedir: siteFolder, host: "127.0.0.1", port: wanted });
console.log(`The playground is at http://127.0.0.1:${port}/ (Ctrl-C stops it)`);
