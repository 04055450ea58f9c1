import { applyDecorators } from '@nestjs/common';
import { ApiProperty, type ApiPropertyOptions } from '@nestjs/swagger';
import { Transform, Type } from 'class-transformer';
import {
  IsBoolean,
  IsDate,
  isIn,
  IsInt,
  IsISO8601,
  IsOptional,
  Matches,
  Max,
  Min,
  ValidateBy,
  type ValidationOptions,
} from 'class-validator';
import { DateTime } from 'luxon';
import type { z } from 'zod';
import { ROW_ID } from '#database';
import { isReference, MAX_REFERENCE_LENGTH } from '#kernel';
import { jsonSchema } from './openapi.js';

const MAX_PAGE = 1000;
const MAX_PROSE = 2000;

export interface FieldOptions {
  /** Null counts as left out. */
  readonly optional?: boolean;
  readonly description?: string;
}

type FieldDefinition = ApiPropertyOptions & FieldOptions & { readonly convert?: (sent: unknown) => unknown };

/** Describes a request's field in OpenAPI, and applies its rules in order. `convert` runs before them. */
export function Field(
  { optional = false, convert = (sent) => sent, ...schema }: FieldDefinition,
  ...rules: PropertyDecorator[]
): PropertyDecorator {
  return applyDecorators(
    ApiProperty({ ...schema, required: !optional } as ApiPropertyOptions),
    // Hands on the value as it was sent. Copying it, class-transformer is quadratic in its keys and throws on some.
    Type(() => Boolean),
    Transform(({ obj, key }) => convert((obj as Record<string, unknown>)[key] ?? undefined)),
    ...(optional ? [IsOptional()] : []),
    ...rules,
  );
}

export function mustBe(what: string): ValidationOptions {
  return { message: `$property must be ${what}` };
}

/** For a rule that class-validator lacks. */
export function Satisfies(validate: (value: unknown) => boolean, options: ValidationOptions): PropertyDecorator {
  return ValidateBy({ name: 'satisfies', validator: { validate } }, options);
}

export function ReferenceField(options?: FieldOptions): PropertyDecorator {
  return Field(
    { type: String, minLength: 1, maxLength: MAX_REFERENCE_LENGTH, ...options },
    Satisfies(isReference, mustBe(`text of 1 to ${MAX_REFERENCE_LENGTH} characters, none of them a control character`)),
  );
}

export function IdField(options?: FieldOptions): PropertyDecorator {
  return Field({ type: String, ...options }, Matches(ROW_ID, mustBe('an id, as a string of digits')));
}

/** `choices` may be a function, for a list that is not complete yet. */
export function ChoiceField(choices: readonly string[] | (() => string[]), options?: FieldOptions): PropertyDecorator {
  const list = typeof choices === 'function' ? choices : () => choices;
  const message = (): string => `$property must be one of: ${list().join(', ')}`;
  return Field(
    { type: String, enum: () => [...list()], ...options },
    Satisfies((value) => isIn(value, list()), { message }),
  );
}

export function AmountField(options?: FieldOptions): PropertyDecorator {
  const message = mustBe('a decimal string in major units, such as "120.00"; a JSON number is ambiguous');
  return Field({ type: String, example: '120.00', ...options }, Matches(/^\d{1,18}(\.\d{1,8})?$/, message));
}

/** Also takes the words true and false, as a query string gives them. */
export function FlagField(options?: FieldOptions): PropertyDecorator {
  const convert = (sent: unknown): unknown => (sent === 'true' || sent === 'false' ? sent === 'true' : sent);
  return Field({ type: Boolean, optional: true, convert, ...options }, IsBoolean(mustBe('true or false')));
}

export function DayField(options?: FieldOptions): PropertyDecorator {
  const message = mustBe('a date such as 2027-01-31');
  const rules = [Matches(/^[12]\d{3}-\d\d-\d\d$/, message), IsISO8601({ strict: true }, message)];
  return Field({ type: String, format: 'date', ...options }, ...rules);
}

/** Gives a Date. A time with no zone would be a guess, and is refused. */
export function InstantField(options?: FieldOptions): PropertyDecorator {
  const convert = (sent: unknown): unknown =>
    typeof sent === 'string' && /^\d{4}-.*T.*(Z|[+-]\d\d:?\d\d)$/.test(sent) ? DateTime.fromISO(sent).toJSDate() : sent;
  const rule = IsDate(mustBe('a time with its zone, such as 2027-01-31T12:00:00Z'));
  return Field({ type: String, format: 'date-time', convert, ...options }, rule);
}

/** A person's own words: not blank, and with no control character but tabs and line ends. */
export function ProseField(options?: FieldOptions): PropertyDecorator {
  const message = mustBe(`text of 1 to ${MAX_PROSE} characters`);
  return Field(
    { type: String, minLength: 1, maxLength: MAX_PROSE, ...options },
    MaxCodeUnits(MAX_PROSE, message),
    Matches(/\S/, message),
    Matches(/^[\t\r\n]*(?:[^\p{Cc}\p{Cs}][\t\r\n]*)*$/u, message),
  );
}

/** `MaxLength` counts an emoji as one character, and so lets longer text through. */
export function MaxCodeUnits(max: number, options: ValidationOptions): PropertyDecorator {
  return Matches(new RegExp(`^.{0,${max}}$`, 's'), options);
}

/** For a nested value that is refused as a whole, with one message. */
export function ShapeField(shape: z.ZodType, what: string, options?: FieldOptions): PropertyDecorator {
  const rule = Satisfies((value) => shape.safeParse(value).success, mustBe(what));
  return Field({ ...(jsonSchema(shape) as ApiPropertyOptions), ...options }, rule);
}

const PAGE_SIZE = mustBe(`a whole number from 1 to ${MAX_PAGE}`);

export class PageQuery {
  @Field(
    { type: 'integer', minimum: 1, maximum: MAX_PAGE, default: 100, optional: true, convert: Number },
    IsInt(PAGE_SIZE),
    Min(1, PAGE_SIZE),
    Max(MAX_PAGE, PAGE_SIZE),
  )
  limit = 100;

  @ReferenceField({ optional: true, description: 'The nextCursor of the page before.' })
  cursor?: string;
}

export class OptionalReason {
  @ProseField({ optional: true, description: 'For the audit log.' })
  reason?: string;
}
