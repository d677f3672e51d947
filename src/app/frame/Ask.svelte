<script lang="ts">
  import { modal } from './modal';
  import { asking } from './question.svelte';
</script>

{#key asking.question}
  {#if asking.question}
    {const { title, message, text, cancel = 'Cancel', choices } = $derived(asking.question)}
    <dialog
      {@attach modal}
      aria-labelledby="question-title"
      aria-describedby="question-message"
      onclose={() => asking.answer(undefined)}
    >
      <div class="stack">
        <h2 id="question-title">{title}</h2>
        <p id="question-message" class="muted">{message}</p>
        {#if text}
          <textarea
            readonly
            aria-label="Text to copy"
            value={text}
            onfocus={({ currentTarget }) => {
              currentTarget.setSelectionRange(0, text.length, 'backward');
              currentTarget.scrollTop = 0;
            }}></textarea>
        {/if}
        <div class="row">
          <button onclick={() => asking.answer(undefined)}>{cancel}</button>
          {#each choices as { label, answer, kind } (label)}
            <button class={kind} onclick={() => asking.answer(answer)}>{label}</button>
          {/each}
        </div>
      </div>
    </dialog>
  {/if}
{/key}

<style>
  dialog {
    width: 440px;
    overflow-wrap: anywhere;
  }

  dialog:has(textarea) {
    width: 760px;
  }

  textarea {
    font:
      12px / 1.5 ui-monospace,
      monospace;
  }

  .row {
    justify-content: end;
    margin-top: 8px;
  }
</style>
