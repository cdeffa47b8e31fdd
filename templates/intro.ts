// A demoparty intro: one HTML file that makes its own canvas and music. A click starts it, and Esc ends it.
const WIDTH = 960;
const HEIGHT = 540;
const SAMPLE_RATE = 8000;
const SECONDS = 32;
/** Samples in one note. */
const NOTE = 2048;
/** In semitones. */
const MELODY = [0, 7, 12, 7, 3, 10, 15, 10];
const PETALS = 240;

const canvas = document.createElement('canvas');
canvas.width = WIDTH;
canvas.height = HEIGHT;
canvas.style.cssText = 'position:fixed;inset:0;width:100%;height:100%;background:#000;cursor:none';
document.body.append(canvas);
const context = canvas.getContext('2d')!;

/** How much of the present note is still to sound, from 1 down to 0. */
const decay = (sample: number): number => 1 - (sample % NOTE) / NOTE;

function playMusic(audio: AudioContext): void {
  const buffer = audio.createBuffer(1, SAMPLE_RATE * SECONDS, SAMPLE_RATE);
  const samples = buffer.getChannelData(0);
  for (let sample = 0; sample < samples.length; sample++) {
    const pitch = 2 ** (MELODY[Math.floor(sample / NOTE) % MELODY.length] / 12);
    samples[sample] = (Math.sin((sample * pitch) / 6) * decay(sample)) / 3;
  }
  const source = audio.createBufferSource();
  source.buffer = buffer;
  source.loop = true;
  source.connect(audio.destination);
  source.start();
}

function drawFlower(seconds: number): void {
  const beat = decay(seconds * SAMPLE_RATE);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  for (let petal = 0; petal < PETALS; petal++) {
    const angle = petal * 2.4 + seconds / 2;
    const distance = Math.sqrt(petal) * (14 + beat * 2);
    context.fillStyle = `hsl(${petal + seconds * 40},80%,60%)`;
    context.beginPath();
    context.arc(
      WIDTH / 2 + Math.cos(angle) * distance,
      HEIGHT / 2 + Math.sin(angle) * distance,
      3 + distance / 30,
      0,
      2 * Math.PI,
    );
    context.fill();
  }
}

function start(): void {
  onclick = null;
  // The picture follows the music's clock, so suspending the one stops the other.
  const audio = new AudioContext();
  onkeydown = (event) => {
    if (event.key === 'Escape') audio.suspend();
  };
  playMusic(audio);
  const frame = (): void => {
    drawFlower(audio.currentTime);
    requestAnimationFrame(frame);
  };
  frame();
}

context.fillStyle = '#fff';
context.font = '30px sans-serif';
context.fillText('Click to start', 40, 60);
onclick = start;
