<script lang="ts">
  import type { PropertyRow } from '../../../workflows/source-lookup';
  import { CONFIDENCE_NAMES, shortLocation } from '../../ui/item/source-wording';
  import { codeTokens } from './code-tokens';

  const { entry }: { entry: PropertyRow['lines'][number] } = $props();
  const { repoFile, line, code, confidence, absent, sharedBy } = $derived(entry);
</script>

<li>
  <div class="row muted">
    <code class="clip" title={repoFile}>{shortLocation({ file: repoFile, line })}</code>
    <span class="grow clip">{sharedBy ? `shared by ${sharedBy}` : ''}</span>
    <span class={{ sure: confidence === 'HIGH' }}>
      {absent ? 'Add here' : CONFIDENCE_NAMES[confidence]}
    </span>
  </div>
  <code class="text">
    {#each codeTokens(code) as { text, kind }, index (index)}<span class={kind && `is-${kind}`}>
        {text}
      </span>{/each}
  </code>
</li>

<style>
  li {
    padding: 5px 8px 6px;
    border-radius: 6px;
    background: var(--sunken);
  }

  code,
  .row {
    font-size: 11px;
  }

  .row {
    align-items: baseline;
  }

  .text {
    display: block;
    margin-top: 2px;
    overflow-wrap: anywhere;
  }

  .sure,
  .is-string {
    color: var(--good);
  }

  .is-number {
    color: var(--warn);
  }

  .is-name {
    color: light-dark(#0f55bd, #8fbaff);
  }

  .is-comment {
    color: var(--muted);
  }
</style>
