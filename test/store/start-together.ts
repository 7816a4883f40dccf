// A process of its own: opens a store when it is told to, writes audit rows, and reports the store's id.
import { openStore } from '../../src/store/open';
import type { StoreSettings } from '../../src/store/settings';

process.once('message', async (settings: StoreSettings) => {
	const store = await openStore(settings);
	for (let row = 0; row < 25; row++) await store.audit({}, { event: 'trail', outcome: 'accepted' });
	await store.close();
	process.send?.(store.id, () => process.disconnect());
});
process.send?.('ready');
