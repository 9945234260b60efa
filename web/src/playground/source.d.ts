/** The bundler gives a program's file as its text. */
declare module "*.mm" {
  const text: string;
  export default text;
}
