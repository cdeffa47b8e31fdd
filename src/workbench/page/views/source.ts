import { html, nothing, type TemplateResult } from 'lit-html';
import type { Breakdown, Notice, Token } from '../../protocol.ts';
import { lineKey } from '../links.ts';
import { HEAT_GRADIENT, heatColour } from './heat.ts';

const DEAR_TOKEN = 8;
const FAINTEST = 0.05;
/** In an imported file, lines further than this from any that costs bytes are folded away. */
const CONTEXT_LINES = 2;

const costOf = (tokens: readonly Token[]): number => tokens.reduce((sum, { bytes }) => sum + bytes, 0);

function token({ text, kind, bytes }: Token): TemplateResult | string {
  if (bytes < FAINTEST) return kind ? html`<span class=${kind}>${text}</span>` : text;
  const colour = heatColour(Math.sqrt(bytes / DEAR_TOKEN) * 1.2 - 0.2);
  return html`<span class="hot ${kind}" style="background: ${colour}" title="${bytes.toFixed(1)} bytes">${text}</span>`;
}

function file(
  { name, lines }: Breakdown['files'][number],
  index: number,
  dearest: number,
  error?: Notice,
): TemplateResult {
  const costs = lines.map(costOf);
  const isShown = lines.map((_, at) => {
    return index === 0 || costs.slice(Math.max(at - CONTEXT_LINES, 0), at + CONTEXT_LINES + 1).some((cost) => cost > 0);
  });
  const line = (tokens: readonly Token[], at: number): unknown => {
    if (!isShown[at]) return isShown[at - 1] ? html`<div class="fold"></div>` : nothing;
    const key = lineKey(index, at + 1);
    const isFaulty = error?.place?.file === name && error.place.line === at + 1;
    const meter = `--share: ${costs[at] / dearest}; --colour: ${heatColour(costs[at] / dearest)}`;
    return html`<div class="line ${isFaulty ? 'faulty' : ''}" data-key=${key} data-points=${key}>
      <span class="number">${at + 1}</span>
      <span class="cost" style=${meter}>${costs[at] >= 0.5 ? Math.round(costs[at]) : ''}</span>
      <code>${tokens.map(token)}</code>
    </div>`;
  };
  return html`<article>
    <h3>${name} <b>${Math.round(costs.reduce((sum, cost) => sum + cost, 0))}</b></h3>
    ${lines.map(line)}
  </article>`;
}

/** The source, with each token coloured by the packed bytes that it became. */
export function sourcePane(breakdown: Breakdown | undefined, error: Notice | undefined): TemplateResult {
  const files = breakdown?.files ?? [];
  const dearest = Math.max(1, ...files.flatMap(({ lines }) => lines.map(costOf)));
  return html`
    <section class="pane source" aria-label="Source">
      <h2>
        Source <span class="scale">0 <i style="background: ${HEAT_GRADIENT}"></i> ${DEAR_TOKEN} bytes a token</span>
      </h2>
      <div class="scroll">${files.map((each, index) => file(each, index, dearest, error))}</div>
    </section>
  `;
}
