import type { ShaderFault } from '../../pipeline/check.ts';

/** Collects what the driver says of each shader that does not compile, and of each program that does not link. */
export function watchShaders(): ShaderFault[] {
  const MOST_FAULTS = 8;
  const faults: ShaderFault[] = [];

  function add(stage: ShaderFault['stage'], log: string | null, sources: (string | null)[]): void {
    // A lost context has no log, and that is no fault of the shader.
    if (log === null || faults.length === MOST_FAULTS) return;
    const fault = { stage, log, sources: sources.map((source) => source ?? '') };
    if (!faults.some((other) => JSON.stringify(other) === JSON.stringify(fault))) faults.push(fault);
  }

  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { compileShader, linkProgram, COMPILE_STATUS, LINK_STATUS } = prototype;
    const watched: Pick<WebGLRenderingContext, 'compileShader' | 'linkProgram'> & ThisType<WebGLRenderingContext> = {
      compileShader(shader) {
        compileShader.call(this, shader);
        if (this.getShaderParameter(shader, COMPILE_STATUS) === false)
          add('compile', this.getShaderInfoLog(shader), [this.getShaderSource(shader)]);
      },
      linkProgram(program) {
        linkProgram.call(this, program);
        if (this.getProgramParameter(program, LINK_STATUS) !== false) return;
        const shaders = this.getAttachedShaders(program) ?? [];
        const isExplained = shaders.some((shader) => this.getShaderInfoLog(shader)?.includes('ERROR'));
        const sources = shaders.map((shader) => this.getShaderSource(shader));
        if (!isExplained) add('link', this.getProgramInfoLog(program), sources);
      },
    };
    Object.assign(prototype, watched);
  }
  return faults;
}
