/** The loader that emcc writes beside a module. bundle.js says which, for each worker. */
declare module "emcc-glue" {
  export default function createModule(settings: object): Promise<unknown>;
}
