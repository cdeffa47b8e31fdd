import type { Target } from '../target.ts';

export interface PageVenue extends Pick<Target, 'name' | 'title' | 'budget' | 'compressors'> {
  /** Whether the file must be text that opens from disk as it is. Otherwise it may hold any bytes, and fetch itself. */
  readonly isText: boolean;
}

export const pageVenues = {
  html: {
    name: 'html',
    title: 'HTML',
    budget: 1024,
    compressors: ['dictionary', 'context', 'none'],
    isText: true,
  },
  intro: {
    name: 'intro',
    title: 'Intro',
    budget: 4096,
    compressors: ['deflate', 'context-page', 'dictionary', 'context', 'none'],
    isText: false,
  },
} as const satisfies Record<string, PageVenue>;
