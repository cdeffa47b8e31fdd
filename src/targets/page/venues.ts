import { PAGE_COMPRESSORS, SCRIPT_COMPRESSORS } from '../../compress/compressors.ts';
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
    compressors: SCRIPT_COMPRESSORS,
    isText: true,
  },
  intro: {
    name: 'intro',
    title: 'Intro',
    budget: 4096,
    compressors: [...PAGE_COMPRESSORS, ...SCRIPT_COMPRESSORS],
    isText: false,
  },
} as const satisfies Record<string, PageVenue>;
