import { Problem } from '../problem';

export interface ModelRequest {
	prompt: string;
	/** How many characters at its start are the same in every such prompt, for a provider to cache. */
	stable?: number;
	/** Told the tokens that the provider reports. */
	onTokens?: (input: number, output: number) => void;
}

/** Gives the answer to a prompt. `Extra` is what a script may read in place of the prompt. */
export type Model<Extra extends object = object> = (
	request: ModelRequest & Extra,
) => Promise<string>;

/** The model will not answer this prompt, so another try is useless and other prompts may work. */
export class ModelRefusal extends Problem {}

/** The model answers nothing for now. `wait` is the milliseconds that its provider asked for. */
export class ModelOutage extends Problem {
	constructor(
		message: string,
		readonly wait: number = 0,
	) {
		super('modelFailed', message);
	}
}

/** For a call that the work can do without. */
export async function answerOrNothing<Extra extends object>(
	model: Model<Extra>,
	request: ModelRequest & Extra,
): Promise<string | undefined> {
	try {
		return await model(request);
	} catch {
		return undefined;
	}
}
