import { IntersectionType } from '@nestjs/swagger';
import { IsString } from 'class-validator';
import { z } from 'zod';
import { MAX_BATCH } from '#acts';
import { ActRequest, CursorField, FilterField, IdsField } from '#acts/api';
import { ROW_ID } from '#database';
import {
  ChoiceField,
  Field,
  FlagField,
  InstantField,
  mustBe,
  PageQuery,
  ProseField,
  ReferenceField,
  ShapeField,
} from '#http';
import { CASE_AGE_NAMES, type CaseAge } from '../case-ages.js';
import { caseKinds } from '../case-kinds.js';
import { CASE_ACTIONS, type CaseAction, type CaseKind } from '../case.entity.js';

export const CASE_STATUSES = ['open', 'resolved'] as const;
const CASE_SORTS = ['newest', 'oldest', 'amount', 'owner'] as const;

class CaseTraits {
  @ReferenceField({ optional: true })
  order?: string;

  @ChoiceField(caseKinds, { optional: true })
  kind?: CaseKind;

  @ReferenceField({ optional: true })
  account?: string;

  @ReferenceField({ optional: true, description: 'In any case. A list also takes part of a name.' })
  owner?: string;

  @FlagField({ description: 'Whether it has an owner.' })
  assigned?: boolean;

  @FlagField()
  inSuspense?: boolean;

  @InstantField({ optional: true })
  openedBefore?: Date;

  @ChoiceField(CASE_AGE_NAMES, { optional: true, description: 'How long ago it was opened.' })
  age?: CaseAge;
}

export class CaseQuery extends IntersectionType(PageQuery, CaseTraits) {
  @ChoiceField(CASE_STATUSES, { optional: true })
  status?: (typeof CASE_STATUSES)[number];

  @ChoiceField(CASE_SORTS, { optional: true, description: 'Default: newest. amount is largest first, by currency.' })
  sort?: (typeof CASE_SORTS)[number];
}

class OpenCaseFilter extends CaseTraits {
  @ChoiceField(['open'], { optional: true, description: 'Only open cases are ever taken.' })
  status?: 'open';
}

class RulingRequest extends ActRequest {
  @ChoiceField(CASE_ACTIONS)
  action!: CaseAction;

  @ReferenceField({ optional: true, description: 'For attach: the order that the money is for.' })
  order?: string;

  @ReferenceField({ optional: true, description: 'For returned: the transfer that took the money back.' })
  reference?: string;

  @ReferenceField({ optional: true, description: 'For book: the ledger account. A new name adds one.' })
  ledgerAccount?: string;
}

export class ResolveRequest extends RulingRequest {
  @Field(
    {
      type: String,
      optional: true,
      description: 'The amount that you saw. If the case now shows another, the request is refused.',
    },
    IsString(mustBe('the amount that the case shows')),
  )
  amount?: string;
}

export class ResolveManyRequest extends RulingRequest {
  @IdsField()
  ids?: string[];

  @FilterField(OpenCaseFilter)
  filter?: Readonly<OpenCaseFilter>;

  @CursorField()
  cursor?: string;
}

export class AssignRequest {
  @ReferenceField({ optional: true, description: 'One of GET /v1/cases/owners. Left out, the case has no owner.' })
  owner?: string;
}

export class AssignManyRequest extends AssignRequest {
  @ShapeField(z.array(z.string().regex(ROW_ID)).min(1).max(MAX_BATCH), `a list of 1 to ${MAX_BATCH} ids, each a string`)
  ids!: string[];
}

export class NoteRequest {
  @ProseField()
  text!: string;
}
