// npm runs this to pack Rowex, to install it from git, and after `npm install` in a checkout.
import { execSync } from 'node:child_process';

// Under `npm install --global`, the tools for the build would otherwise be installed globally too.
const env = { ...process.env, npm_config_global: 'false' };

// `npm pack` prints the name of the tarball, and nothing else may be in that output.
execSync('node scripts/install.js && npm run --silent build', { stdio: ['ignore', 2, 2], env });
