// On the site, has the service worker keep the book on this device, and says at the foot of the page how that went.
"use strict";

book.onStart(() => {
  const status = document.querySelector(".book-offline");
  if (!status || location.protocol === "file:") return;
  const say = (words) => (status.textContent = words);
  const workers = navigator.serviceWorker;
  if (!workers) return say(isSecureContext ? "This browser cannot keep the book for use offline." : "To work offline, this site needs an https:// address.");

  const failed = (why) => say(`The book could not be kept for use offline, because ${why}. The next page tries again.`);
  workers.onmessage = ({ data }) => {
    if (data.failure) failed(data.failure);
    else say("This book is kept on your device, and works offline. Safari can clear it, with all that you saved, after a week without a visit. It spares what you save in a book that is on your home screen.");
  };

  const earlier = workers.controller;
  if (earlier) {
    workers.oncontrollerchange = () => book.tell("This book has been renewed.", { Reload: () => location.reload() });
    earlier.postMessage("opened");
  } else {
    say("Keeping the book on your device, for use offline…");
  }
  addEventListener("load", async () => {
    try {
      const registration = await workers.register(`${book.settings.root}service-worker.js`);
      if (!earlier) registration.active?.postMessage("opened");
      await registration.update();
    } catch {
      if (!workers.controller) failed("this browser or the site refused");
    }
  });
});
