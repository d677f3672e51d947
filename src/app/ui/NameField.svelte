<script lang="ts">
  import { isComposing } from '../browser/keys';

  interface Props {
    label: string;
    value: string;
    disabled?: boolean;
    onrename(name: string): void;
  }

  const { label, value, disabled = false, onrename }: Props = $props();

  function commit(field: HTMLInputElement): void {
    const name = field.value.trim();
    if (name && name !== value) onrename(name);
    else field.value = value;
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): void {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    if (event.key === 'Escape') event.currentTarget.value = value;
    event.currentTarget.blur();
  }
</script>

<input
  class="clip"
  aria-label={label}
  title={disabled ? undefined : 'Rename'}
  maxlength="120"
  spellcheck="false"
  {value}
  {disabled}
  {onkeydown}
  onblur={(event) => commit(event.currentTarget)}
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
