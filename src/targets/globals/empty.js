// The shims provide these globals at run time, so importing their types brings no code.
export {};
