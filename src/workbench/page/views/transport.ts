import { html, nothing, type TemplateResult } from 'lit-html';
import type { EntryState } from '../../protocol.ts';
import { isolated, scriptPath } from '../addresses.ts';
import { MODES, type Session } from '../session.ts';

const ICONS = {
  Restart: 'M2 2h2v10H2zM12 2v10L5 7z',
  Pause: 'M3 2h3v10H3zM8 2h3v10H8z',
  Play: 'M3 2v10l9-5z',
  Step: 'M10 2h2v10h-2zM2 2v10l7-5z',
  'Full screen': 'M1 1h5v2H3v3H1zM13 1v5h-2V3H8V1zM1 13V8h2v3h3v2zM13 13H8v-2h3V8h2z',
  'Open in its contest page': 'M1 3h5v2H3v6h6V8h2v5H1zM8 1h5v5l-1.8-1.8-3.5 3.5-1.4-1.4 3.5-3.5z',
};

function iconButton(name: keyof typeof ICONS, onClick: () => unknown): TemplateResult {
  return html`<button class="icon" title=${name} aria-label=${name} @click=${onClick}>
    <svg viewBox="0 0 14 14"><path d=${ICONS[name]} /></svg>
  </button>`;
}

export function transport(session: Session, { name, packed }: EntryState): TemplateResult {
  const { player, choices } = session;
  const togglePause = (): void => {
    player.isPaused = !player.isPaused;
    session.refresh();
  };
  const setSeed = ({ target }: Event): void =>
    session.choose({ seed: (target as HTMLInputElement).valueAsNumber >>> 0 });
  const openPage = (): unknown => open(isolated(`${scriptPath(name, packed!.script)}/page`), '_blank', 'noopener');
  return html`
    <div class="transport">
      ${iconButton('Restart', () => session.restart())} ${iconButton(player.isPaused ? 'Play' : 'Pause', togglePause)}
      ${iconButton('Step', () => player.step())}
      <span class="counter ${player.isStarting ? 'busy' : ''}" title="Frame">
        ${player.isStarting ? 'starting' : `${player.current?.frameNumber ?? 0}`.padStart(5, '0')}
      </span>
      <span class="modes" role="group" aria-label="What runs">
        ${MODES.map(
          (mode) =>
            html`<button aria-pressed=${mode === choices.mode} @click=${() => session.choose({ mode })}>
              ${mode}
            </button>`,
        )}
      </span>
      <label>seed <input type="number" min="0" .value=${`${choices.seed}`} @change=${setSeed} /></label>
      <button aria-pressed=${choices.showsSeeds} @click=${() => session.choose({ showsSeeds: !choices.showsSeeds })}>
        seeds
      </button>
      ${packed ? iconButton('Open in its contest page', openPage) : nothing}
      ${iconButton('Full screen', () => player.element.requestFullscreen())}
    </div>
  `;
}
