/** Made by scripts/build.js from main.tsx and style.css. */
declare module "cutline:report-page" {
  export const script: string;
  export const scriptHash: string;
  export const style: string;
}
