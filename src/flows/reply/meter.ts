import type { Usage } from '../../ledger/usage';
import type { Model } from '../../model/model';

/** The same model, whose calls and tokens are added to `usage`. */
export function metered<Extra extends object>(model: Model<Extra>, usage: Usage): Model<Extra> {
	const onTokens = (input: number, output: number): void => {
		usage.inputTokens += input;
		usage.outputTokens += output;
	};
	return (request) => (usage.calls++, model({ ...request, onTokens }));
}

export const noUsage = (): Usage => ({ calls: 0, inputTokens: 0, outputTokens: 0 });
