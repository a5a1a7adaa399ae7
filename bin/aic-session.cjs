#!/usr/bin/env node
require('../dist/aic-session.cjs');
