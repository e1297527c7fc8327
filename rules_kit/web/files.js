// Hands a file to the reader, and takes one from them.

export function saveFile(name, bytes) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(new Blob([bytes])), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Reads one byte more than the limit, which is enough for Python to refuse a large file.
export function chooseFile(mostBytes, chosen) {
  // Safari may never report the choice of an input that is not in the page.
  document.querySelector(".rk-file-input")?.remove();
  const input = Object.assign(document.createElement("input"), { type: "file", className: "rk-file-input", hidden: true });
  input.addEventListener("click", (event) => event.stopPropagation());
  document.body.append(input);
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (file) chosen(file.name, await file.slice(0, mostBytes + 1).arrayBuffer());
  });
  input.click();
}
