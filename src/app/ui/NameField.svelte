<script lang="ts">
  import { isBlank } from '../../core/text';
  import { leaveField } from '../browser/keep-focus';
  import { isComposing } from '../browser/keys';
  import { useApp } from '../state/app';

  interface Props {
    label: string;
    value: string;
    disabled?: boolean;
    /** Called at each keystroke, and with the earlier name when the change is given up. */
    ontype(name: string): void;
  }

  const { label, value, disabled = false, ontype }: Props = $props();
  const { sessions, typing } = useApp();

  /** Set from the first keystroke until the field is left. */
  let edit = $state.raw<{ before: string; text: string }>();

  function type(text: string): void {
    edit = { before: edit?.before ?? value, text };
    ontype(isBlank(text) ? edit.before : text.trim());
  }

  function onblur(): void {
    const left = edit;
    typing.stop();
    // The field keeps the new name until that is stored.
    void sessions.settled().then(() => edit === left && (edit = undefined));
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    if (event.key === 'Escape' && edit) type(edit.before);
    leaveField(event.currentTarget);
  }
</script>

<input
  class="clip"
  aria-label={label}
  title={disabled ? undefined : 'Rename'}
  maxlength="120"
  spellcheck="false"
  value={edit?.text ?? value}
  {disabled}
  {onkeydown}
  {onblur}
  oninput={(event) => type(event.currentTarget.value)}
/>

<style>
  input {
    min-width: 60px;
    max-width: 100%;
    padding: 0 7px;
    border-color: transparent;
    background: none;
    font-weight: 600;
    field-sizing: content;
  }

  input:enabled:hover {
    border-color: var(--edge);
  }
</style>
