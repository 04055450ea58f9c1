import { Argument, Command } from 'commander';
import { Refusal } from '#kernel';
import { RETIRABLE_KINDS, Retirement, RetirementModule, type RetirableKind } from '#settings';
import { commandLineActor, configPath, loadSettings } from './environment.js';
import { withModules } from './with-modules.js';

const NEXT = 'Reload or start paidonce with a config that leaves it out.';

export function retireCommand(): Command {
  return new Command('retire')
    .description('let an account with money, or a subscriber with events waiting, leave the config')
    .addArgument(new Argument('<kind>').choices(RETIRABLE_KINDS))
    .argument('<id>', 'as the config had it')
    .requiredOption('--reason <text>', 'for the audit log')
    .option('--move-to <id>', "give a subscriber's waiting events to this one in the config, instead of dropping them")
    .action(async (kind: RetirableKind, id: string, { reason, moveTo }: { reason: string; moveTo?: string }) => {
      if (reason.trim() === '') throw new Refusal('invalid', 'reason_required', 'Give a reason.');
      if (moveTo !== undefined && (kind !== 'subscriber' || moveTo === id)) {
        throw new Refusal(
          'invalid',
          'invalid_successor',
          '--move-to is for a subscriber, and takes the id of another.',
        );
      }
      if (moveTo !== undefined && !loadSettings().current.subscribers.some((other) => other.id === moveTo)) {
        const message = `${configPath()} has no subscriber ${moveTo}. Add it there first, or correct --move-to.`;
        throw new Refusal('invalid', 'invalid_successor', message);
      }
      const why = { actor: commandLineActor(), reason };
      const outcome = await withModules([RetirementModule], async (app) => {
        if (kind !== 'subscriber') {
          await app.get(Retirement).retireAccount(kind, id, why);
          return `The ${kind} ${id} is retired, and its books stay.`;
        }
        const count = await app.get(Retirement).retireSubscriber(id, moveTo, why);
        return `Deliveries for ${id} ${moveTo ? `moved to ${moveTo}` : 'dropped'}: ${count}.`;
      });
      console.log(`${outcome} ${NEXT}`);
    });
}
