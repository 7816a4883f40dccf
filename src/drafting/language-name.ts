export function languageName(language: string): string {
	return new Intl.DisplayNames('en', { type: 'language' }).of(language) as string;
}
