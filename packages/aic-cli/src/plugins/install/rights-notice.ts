import { notice } from '../../ui/notices.ts';

/** Said before any of a new plugin's code runs. */
export function noticeRights(
  doing: 'Installing' | 'Linking',
  plugin: { name: string; version: string },
  from: string,
): void {
  notice(
    `${doing} ${plugin.name} ${plugin.version} from ${from === plugin.name ? 'the tarball shipped with aic' : from}.`,
  );
  notice('Plugins run with your rights, outside the sandbox.');
}
