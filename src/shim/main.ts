#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { run } from './cli/commands';

// Every command works in bursts of a second or two. These get compiled code running in time to count.
setFlagsFromString('--always-sparkplug');
setFlagsFromString('--no-turbo-inlining');

void run(process.argv.slice(2));
