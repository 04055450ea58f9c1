export { startCluster, type Cluster } from './cluster.js';
export { defaultDataDirectory, prepareHome } from './home.js';
export { removeIfWeDie } from './janitor.js';
export { findPostgres, installCommand } from './programs.js';
export { createIfMissing } from './server.js';
