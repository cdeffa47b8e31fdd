import { html, nothing, type TemplateResult } from 'lit-html';
import type { EntryState } from '../../protocol.ts';
import { entryPath } from '../addresses.ts';
import type { Session } from '../session.ts';
import { pixelText } from './pixel-text.ts';

function card(session: Session, { name, budget, packed, thumbnail, error }: EntryState): TemplateResult {
  const isOver = packed !== undefined && packed.bytes > budget;
  return html`
    <button
      class="card ${isOver || error ? 'bad' : ''}"
      aria-current=${name === session.entry?.name}
      @click=${() => session.choose({ entry: name })}
    >
      <span class="thumbnail">
        ${thumbnail ? html`<img src="${entryPath(name)}/thumbnail?revision=${thumbnail}" alt="" />` : nothing}
      </span>
      <span class="name">${name}</span>
      <span class="size">${error ? 'error' : (packed?.bytes ?? '…')}</span>
      <progress max=${budget} value=${packed?.bytes ?? 0} aria-label="Bytes used of ${budget}"></progress>
    </button>
  `;
}

export function cards(session: Session): TemplateResult {
  return html`
    <nav aria-label="Entries">
      <div class="logo">${pixelText('kilogolf')}</div>
      ${session.workbench!.entries.map((entry) => card(session, entry))}
    </nav>
  `;
}
