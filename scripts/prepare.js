import { npm } from './checkout.js';

npm(['run', '--silent', 'build']);
