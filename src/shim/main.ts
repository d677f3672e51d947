#!/usr/bin/env node
import { run } from './cli/commands';

void run(process.argv.slice(2));
