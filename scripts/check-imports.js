// Checks the rules of .dependency-cruiser.cjs, and that no folder lies on an import cycle.
import { cruise, format } from 'dependency-cruiser';
import extractOptions from 'dependency-cruiser/config-utl/extract-depcruise-options';
import { folderCycles } from './folder-cycles.js';

const options = await extractOptions('./.dependency-cruiser.cjs');
const { output: result } = await cruise(['src'], options, options.enhancedResolveOptions);
const { output: report, exitCode } = await format(result, { outputType: 'err' });
console.log(report);

const cycles = folderCycles(
  result.modules.flatMap(({ source, dependencies }) =>
    dependencies
      .filter(({ resolved }) => resolved.startsWith('src/'))
      .map(({ resolved }) => [source, resolved]),
  ),
);
for (const cycle of cycles) {
  const imports = cycle.map(([from, to]) => `  ${from} imports ${to}`);
  console.error(`These imports put folders on a cycle:\n${imports.join('\n')}`);
}
process.exitCode = exitCode || cycles.length > 0 ? 1 : 0;
