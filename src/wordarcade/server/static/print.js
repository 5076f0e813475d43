// The Print button of a printout.

document.querySelector("nav button").onclick = () => window.print();
