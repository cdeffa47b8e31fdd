import { html, nothing, type TemplateResult } from 'lit-html';
import type { EntryState, Notice } from '../../protocol.ts';
import { entryPath } from '../addresses.ts';
import type { Session } from '../session.ts';

const PICTURES = ['reference', 'packed', 'difference'];
const QUIET_VERDICTS = ['same', 'checking', 'unchecked'];

function alert(title: string, { message, place }: Notice, more: unknown = nothing): TemplateResult {
  const excerpt = (text: string, column: number): TemplateResult =>
    html`<pre>${text.slice(0, column).trimStart()}<mark>${text[column] ?? ' '}</mark>${text.slice(column + 1)}</pre>`;
  return html`
    <div role="alert">
      <h2>${title} ${place ? html`<span>${place.file}:${place.line}:${place.column + 1}</span>` : nothing}</h2>
      <p>${message}</p>
      ${place?.text ? excerpt(place.text, place.column) : nothing} ${more}
    </div>
  `;
}

function mismatch(name: string, script: string): TemplateResult {
  return html`<div class="mismatch">
    ${PICTURES.map((picture) => {
      const address = `${entryPath(name)}/mismatch/${picture}?script=${script}`;
      return html`<a href=${address} target="_blank"><img src=${address} alt="" />${picture}</a>`;
    })}
  </div>`;
}

/** Whatever is wrong, laid over the foot of the picture. */
export function notices(session: Session, { name, error, packed, check, revision }: EntryState): TemplateResult {
  const { workbench, isConnected, runError, player } = session;
  const lastGood = html`<small>Showing the last good build.</small>`;
  const failedCheck = check && !QUIET_VERDICTS.includes(check.verdict) && (check.hasMismatch || !runError) && check;
  const alerts = [
    !isConnected && alert('Disconnected', { message: 'The workbench has stopped. Run `kilogolf view` again.' }),
    workbench?.error && alert('Project error', workbench.error),
    error && alert('Build error', error, player.current ? lastGood : nothing),
    runError && alert(`Error in the ${player.fault?.track.label}`, runError, player.refusal ? lastGood : nothing),
    ...(packed?.revision === revision ? packed.ruleBreaks.map((broken) => alert('Contest rule', broken)) : []),
    failedCheck && alert('Pixel check', check.notice, check.hasMismatch ? mismatch(name, check.script) : nothing),
  ];
  return html`<div class="notices">${alerts.filter(Boolean)}</div>`;
}
