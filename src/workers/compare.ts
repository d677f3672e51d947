import { changedPixels } from '../pictures/changed-pixels';
import { readColours } from '../pictures/colours';
import { greyOf } from '../pictures/grey';
import { readPixels } from '../pictures/pixels';
import { createMatcher } from '../workflows/page/matcher';
import { exposeToPage } from './expose';

const api = createMatcher({ changedPixels, greyOf, readColours, readPixels });

export type CompareWorker = typeof api;

exposeToPage(api);
