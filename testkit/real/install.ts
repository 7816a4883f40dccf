/** Installs ahead of time all that the end-to-end and queue tests would install on first use. */
import { installN8n } from './n8n/install';
import { ALL_PROGRAMS, installPrograms } from './programs';

Promise.all([installN8n(), installPrograms(ALL_PROGRAMS)]).catch((error) => {
	console.error(error.message);
	process.exitCode = 1;
});
