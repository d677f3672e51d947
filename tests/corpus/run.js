import { join } from 'node:path';
import { must, sharedFolder } from '../support/shared.js';

const env = { CORPUS: join(sharedFolder('corpus'), 'corpus') };
must('npx', ['vitest', 'run', 'tests/corpus'], env);
must('npm', ['run', 'build']);
must('npx', ['playwright', 'test', '--project', 'corpus'], env);
