#!/usr/bin/env node
// `wuzi engine`, for Gomocup managers: they pass no arguments, and Piskvork pipes only to a file named pbrain-*.
process.argv.splice(2, Infinity, 'engine');
require('./wuzi.cjs');
