import type { StepReply, StepRequest } from '../protocol.ts';
import { isolated } from './addresses.ts';

const DEADLINE_SECONDS = 15;

export interface FrameReply extends StepReply {
  readonly hasHung?: boolean;
}

/** One script running in an iframe, which moves only when it is asked to. */
export class Frame {
  readonly element = document.createElement('iframe');
  /** The reply to start-up. */
  readonly started: Promise<FrameReply>;
  private port?: MessagePort;
  private answer?: (reply: FrameReply) => void;

  constructor(path: string, title: string) {
    Object.assign(this.element, { src: isolated(path), title, allow: 'autoplay' });
    this.element.sandbox.add('allow-scripts', 'allow-same-origin', 'allow-pointer-lock');
    addEventListener('message', this.connect);
    this.started = this.nextReply();
  }

  step(input: StepRequest): Promise<FrameReply> {
    this.port?.postMessage(input);
    return this.nextReply();
  }

  /** Removing the iframe ends its process, even one that is stuck in a loop. */
  remove(): void {
    removeEventListener('message', this.connect);
    this.element.remove();
    this.port?.close();
    this.answer?.({ ms: 0, callbacks: 0 });
  }

  /** An entry that reloads itself connects again. */
  private readonly connect = ({ source, ports: [port] }: MessageEvent): void => {
    if (source !== this.element.contentWindow || !port) return;
    this.port = port;
    port.onmessage = ({ data }) => this.answer?.(data);
  };

  private nextReply(): Promise<FrameReply> {
    return new Promise((resolve) => {
      const message = `Still busy after ${DEADLINE_SECONDS} s, so it was stopped. Does it loop for ever?`;
      const giveUp = (): void => resolve({ ms: 0, callbacks: 0, thrown: { message }, hasHung: true });
      const timer = setTimeout(giveUp, DEADLINE_SECONDS * 1000);
      this.answer = (reply) => {
        clearTimeout(timer);
        resolve(reply);
      };
    });
  }
}
