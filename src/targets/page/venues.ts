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
    compressors: ['dictionary', 'none'],
    isText: true,
  },
  intro: {
    name: 'intro',
    title: 'Intro',
    budget: 4096,
    compressors: ['deflate', 'dictionary', 'none'],
    isText: false,
  },
} as const satisfies Record<string, PageVenue>;
