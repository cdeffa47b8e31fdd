// A skyline by midpoint displacement. Click for another.
import {
  displaceEvenly,
  MIDPOINT_HEIGHT as HEIGHT,
  MIDPOINT_MARGIN as MARGIN,
  MIDPOINT_WIDTH as WIDTH,
  waterLevel,
} from '../src/terrain/index.ts';

const START_SPACING = 310;
/** The start spacing after seven halvings, rounded up. */
const FINE_SPACING = 2.43;

function drawScene(): void {
  const skyline = [280, 80, 180];
  displaceEvenly(skyline, START_SPACING, Math.random);

  // Sizing the canvas clears it. Sky and water are its background, so all that is drawn is in the default black.
  a.width = WIDTH;
  a.height = HEIGHT;
  a.style.background = `linear-gradient(#47c,#fc8 ${waterLevel(skyline) / (HEIGHT / 100)}%,#248 0)`;

  c.lineTo(WIDTH, HEIGHT);
  c.lineTo(0, HEIGHT);
  skyline.forEach((y, index) => c.lineTo(MARGIN + index * FINE_SPACING, y));
  c.fill();

  c.lineWidth = 2 * MARGIN;
  c.strokeRect(0, 0, WIDTH, HEIGHT);
}

onclick = drawScene;
drawScene();
