import { html, render } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { linkPanes } from './links.ts';
import { Session } from './session.ts';
import { byteMap } from './views/byte-map.ts';
import { cards } from './views/cards.ts';
import { golfedPane } from './views/golfed.ts';
import { notices } from './views/notices.ts';
import { scoreboard } from './views/scoreboard.ts';
import { sourcePane } from './views/source.ts';
import { transport } from './views/transport.ts';

function draw(session: Session): void {
  const { entry, breakdown, player, strip, runError } = session;
  if (!entry) return;
  document.title = `${entry.packed ? `${entry.packed.bytes} · ` : ''}${entry.name} · kilogolf`;
  const page = html`
    ${cards(session)} ${scoreboard(session, entry)}
    <section class="map" aria-label="Bytes by function">
      ${guard([breakdown, entry.budget], () => byteMap(breakdown, entry.budget))}
    </section>
    <section class="theatre" aria-label="The entry, running">
      <div class="proscenium">${player.element} ${notices(session, entry)}</div>
      ${transport(session, entry)} ${strip.element}
    </section>
    ${guard([breakdown], () => golfedPane(breakdown))}
    ${guard([breakdown, runError], () => sourcePane(breakdown, runError))}
  `;
  render(page, document.body);
}

linkPanes(document.body);
new Session(draw).start();
