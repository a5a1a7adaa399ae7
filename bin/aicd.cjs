#!/usr/bin/env node
require('../dist/aicd.cjs');
