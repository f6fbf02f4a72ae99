// jQuery Mask Plugin sets the caret on a timer, and Inputmask shows 0.00 in an empty amount that has the focus.
import Inputmask from "inputmask";
import $ from "jquery";
import "jquery-mask-plugin";

$("#phone").mask("(00) 0000-0000");
Inputmask("currency").mask("#price");
