import type { Context } from '../config/context.ts';

const LOCALE = /^([a-z]{2,3})(?:[_-]([a-z]{2}|\d{3}|[a-z]{4}))?(?:[_-][a-z]{2})?(?:[.@].*)?$/i;

/** The language to answer in, by its English name: from `llm.lang`, or from the locale when that is `auto` or unset. */
export function answerLanguage({ config, env }: Pick<Context, 'config' | 'env'>): string {
  const setting = config.llm?.lang?.trim() || 'auto';
  if (setting.toLowerCase() !== 'auto') return nameOf(setting) ?? setting.charAt(0).toUpperCase() + setting.slice(1);
  return nameOf(env.LC_ALL || env.LC_MESSAGES || env.LANG || 'C') ?? 'English';
}

/** The name for a code such as `ko`, `pt-BR` or `ko_KR.UTF-8`; undefined for anything else. */
function nameOf(locale: string): string | undefined {
  const [, code, variant = ''] = LOCALE.exec(locale.toLowerCase()) ?? [];
  if (code === undefined) return undefined;
  // Loading the names takes milliseconds, which most users need not wait for.
  if (code === 'en') return 'English';
  if (code === 'zh') return ['tw', 'hk', 'mo', 'hant'].includes(variant) ? 'Traditional Chinese' : 'Simplified Chinese';
  return new Intl.DisplayNames('en', { type: 'language', fallback: 'none' }).of(code);
}
