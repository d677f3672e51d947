<script lang="ts">
  import type { Severity } from '../../../core/schema/item';

  const { value, onchange }: { value: Severity; onchange(value: Severity): void } = $props();
  const name = $props.id();

  const LEVELS: [Severity, string][] = [
    ['low', 'Low'],
    ['med', 'Medium'],
    ['high', 'High'],
  ];
</script>

<div class="row small" role="radiogroup" aria-label="Severity">
  <span class="muted">Severity</span>
  <div class="levels">
    {#each LEVELS as [level, label] (level)}
      <label>
        <input type="radio" {name} checked={level === value} onchange={() => onchange(level)} />
        {label}
      </label>
    {/each}
  </div>
</div>

<style>
  .row {
    flex-wrap: wrap;
    row-gap: 2px;
  }

  .levels {
    display: flex;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  label {
    position: relative;
    padding: 3px 12px;
    border-radius: 6px;
    color: var(--muted);
  }

  label:has(:checked) {
    background: var(--panel);
    box-shadow: 0 1px 2px #0002;
    color: var(--ink);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    min-height: 0;
    margin: 0;
    border: none;
    background: none;
    appearance: none;
    cursor: pointer;
  }
</style>
