import { z } from 'zod';
import { DAY_SECONDS } from '#kernel';
import { seconds } from '../fields.js';

export const reconciliation = z
  .strictObject({
    stuckAfterSeconds: seconds.default(300),
    sweepEverySeconds: seconds.default(900),
    giveUpAfterSeconds: seconds.default(2 * DAY_SECONDS),
    inProgressLimitSeconds: seconds.default(35 * DAY_SECONDS),
  })
  .prefault({});

export type ReconciliationConfig = z.infer<typeof reconciliation>;
