import { type ChangeEvent, useState } from 'react';

/** A form's values, with the props that bind an input to one of them. */
export function useDraft<Values extends object>(initial: Values) {
  const [values, setValues] = useState(initial);
  const set = (changes: Partial<Values>) => setValues((old) => ({ ...old, ...changes }));
  const bound = <Name extends keyof Values>(name: Name) => ({
    value: values[name],
    onChange: (value: unknown) => set({ [name]: value } as Partial<Values>),
  });
  const typed = <Name extends keyof Values>(name: Name) => ({
    value: values[name],
    onChange: (event: ChangeEvent<{ value: string }>) => bound(name).onChange(event.target.value),
  });
  return { values, set, bound, typed };
}

/** Leaves out the boxes that are empty. */
export function filledIn<Values extends Record<string, string>>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value)) as Partial<Values>;
}

/** A `datetime-local` input holds a time on the browser's clock. */
export const asInstant = (local: string) => (local ? new Date(local).toISOString() : undefined);
