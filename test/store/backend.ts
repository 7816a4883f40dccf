import type { StoreSettings } from '../../src/store/settings';
import type { Store } from '../../src/store/store';

export const SECRET = 'a secret for test stores only';

type Mend = () => Promise<unknown>;

/** What the contract needs to do to a database behind the store's back. */
export interface Backend {
	/** An empty place for a store, with SECRET. */
	fresh(): Promise<StoreSettings>;
	remove(settings: StoreSettings): Promise<unknown>;
	/** Writes that need more room fail from here on. */
	fillDisk(store: Store): Promise<Mend>;
	/** Nothing can be written from here on. */
	interrupt(store: Store): Promise<Mend>;
}
