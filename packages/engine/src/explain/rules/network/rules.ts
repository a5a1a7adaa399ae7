import type { ErrorRule } from '@aic/plugin-sdk';
import { curlGlob } from './curl-glob.ts';
import { unknownHost, unknownScheme } from './names.ts';
import { portTaken, privilegedPort } from './port-taken.ts';
import { connectionRefused, silentCurl } from './refused.ts';
import { tlsFault } from './tls.ts';

export const rules: ErrorRule[] = [
  portTaken,
  privilegedPort,
  connectionRefused,
  unknownHost,
  unknownScheme,
  tlsFault,
  silentCurl,
  curlGlob,
];
