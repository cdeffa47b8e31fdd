// A shader's file is imported as its text.

declare module '*.glsl' {
  const text: string;
  export default text;
}

declare module '*.frag' {
  export { default } from '*.glsl';
}

declare module '*.vert' {
  export { default } from '*.glsl';
}

declare module '*.glsl?raw' {
  export { default } from '*.glsl';
}

declare module '*.frag?raw' {
  export { default } from '*.glsl';
}

declare module '*.vert?raw' {
  export { default } from '*.glsl';
}
