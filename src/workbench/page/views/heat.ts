/** From nearly free to dear: indigo, violet, rose, orange. */
const RAMP = [
  [46, 42, 110],
  [112, 42, 140],
  [196, 52, 104],
  [240, 110, 48],
];

/** The colour of a cost, given as a fraction of what counts as dear. */
export function heatColour(fraction: number): string {
  const along = Math.min(Math.max(fraction, 0), 1) * (RAMP.length - 1);
  const step = Math.min(Math.floor(along), RAMP.length - 2);
  const mixed = RAMP[step].map((low, channel) => Math.round(low + (RAMP[step + 1][channel] - low) * (along - step)));
  return `rgb(${mixed.join(' ')})`;
}

export const HEAT_GRADIENT = `linear-gradient(90deg, ${RAMP.map((colour) => `rgb(${colour.join(' ')})`).join(', ')})`;
