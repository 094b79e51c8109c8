// Lights up the statements of the source that is open in a story's list of sources, and lets
// findings be dismissed. Everything else in a report works without this script.
(() => {
  function highlight(story) {
    const voice = story.querySelector(".source[open]")?.dataset.voice;
    story.classList.toggle("focused", voice !== undefined);
    for (const element of story.querySelectorAll("[data-voice]")) {
      element.classList.toggle("lit", element.dataset.voice === voice);
    }
  }

  function closeSources(within, except) {
    for (const source of within.querySelectorAll(".source[open]")) {
      source.open = source === except;
    }
  }

  // The toggle event does not bubble, so it is caught on its way down.
  document.addEventListener("toggle", ({ target }) => {
    if (!target.matches(".story .source")) return;
    const story = target.closest(".story");
    if (target.open) closeSources(story, target);
    highlight(story);
  }, true);

  document.addEventListener("click", ({ target }) => {
    const key = target.closest(".story .key");
    if (!key || key.closest(".source")) return;
    const source = key.closest(".story").querySelector(`.source[data-voice="${key.dataset.voice}"]`);
    source.open = !source.open;
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") closeSources(document);
  });

  function verdict(notes) {
    const open = notes.filter((note) => !note.hasAttribute("data-dismissed"));
    const counts = ["error", "warning", "suggestion"].flatMap((severity) => {
      const count = open.filter((note) => note.dataset.severity === severity).length;
      return count ? `${count} ${severity}${count === 1 ? "" : "s"}` : [];
    });
    const dismissed = notes.length - open.length;
    return (counts.join(", ") || "Nothing left to query") + (dismissed ? `; ${dismissed} dismissed` : "");
  }

  /** Brings a story's buttons, marks and counts into line with its notes' data-dismissed. */
  function showDismissals(story) {
    const notes = [...story.querySelectorAll(".note")];
    const dismissed = new Set();
    for (const note of notes) {
      const button = note.querySelector("button") ?? note.querySelector(".rule").appendChild(document.createElement("button"));
      button.textContent = note.hasAttribute("data-dismissed") ? "Restore" : "Dismiss";
      if (note.hasAttribute("data-dismissed")) dismissed.add(note.dataset.finding);
    }
    for (const element of story.querySelectorAll("[data-findings]")) {
      element.classList.toggle("dismissed", element.dataset.findings.split(" ").every((finding) => dismissed.has(finding)));
    }
    story.querySelector(".verdict")?.replaceChildren(verdict(notes));
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".note button")) return;
    target.closest(".note").toggleAttribute("data-dismissed");
    showDismissals(target.closest(".story"));
    target.dispatchEvent(new Event("dismissal", { bubbles: true }));
  });

  // The application sends this once it has put a report on its page.
  const prepare = () => document.querySelectorAll(".story.noted").forEach(showDismissals);
  document.addEventListener("pagedrawn", prepare);
  prepare();

  // The list of stories is shown first, so the keyboard should reach it first.
  const contents = document.querySelector(".contents");
  contents?.parentElement.prepend(contents);
})();
