/** What a script does with WebGL that its shaders may count on. */
import type { Unit as ScriptUnit } from '../../js/analysis/unit.ts';
import { everyCallOf } from '../../js/analysis/webgl/census.ts';
import { numberOf } from '../../js/tree/nodes.ts';
import type { Surroundings } from '../analysis/traits.ts';

/** @param unit Analysed. */
export function surroundingsOf(unit: ScriptUnit): Surroundings {
  const neverCalls = (...stems: string[]): boolean => everyCallOf(stems, unit)?.length === 0;
  // Drawing to floats takes an extension, in WebGL 2 too. A shim may have asked for one.
  const mayExtend = !neverCalls('getExtension') || Object.values(unit.traits.shimGlobals).includes('webgl');
  const sizes = everyCallOf(['vertexAttrib'], unit)?.map(({ name, args }) =>
    name === 'vertexAttribPointer' ? (numberOf(args[1]) ?? 4) : 4,
  );
  return {
    clampsColours: !mayExtend || neverCalls('framebuffer', 'drawingBufferStorage'),
    widestAttribute: Math.max(1, ...(sizes ?? [4])),
  };
}
